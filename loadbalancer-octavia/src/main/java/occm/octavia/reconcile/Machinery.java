package occm.octavia.reconcile;

import occm.core.safety.ProjectCheck;
import occm.core.time.Timekeeper;
import occm.octavia.assess.Assessor;
import occm.octavia.execute.Tools;
import occm.octavia.observed.Cloud;

/** What the reconciles of all Services share. */
record Machinery(
    Cloud cloud,
    Assessor assessor,
    ProjectCheck projectCheck,
    DriftChecks checks,
    Poller poller,
    CreateLimiter slots,
    LoadBalancerLocks order,
    Tools tools,
    Reporter reporter,
    Timekeeper time) {}
