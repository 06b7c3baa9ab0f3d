/**
 * Certificates: which a spec may use, the copies of Secrets in Barbican, and what a missing one
 * holds back.
 */
@NullMarked
package occm.octavia.plan.certificate;

import org.jspecify.annotations.NullMarked;
