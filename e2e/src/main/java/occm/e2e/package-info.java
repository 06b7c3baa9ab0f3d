/** Starts etcd, kube-apiserver and the controller on loopback, for tests, demo and benchmark. */
@NullMarked
package occm.e2e;

import org.jspecify.annotations.NullMarked;
