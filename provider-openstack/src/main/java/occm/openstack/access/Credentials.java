package occm.openstack.access;

import occm.core.tls.TlsSettings;

/**
 * All that a login needs, and all that can be rotated without a restart.
 *
 * @param keystone its versioned root
 * @param advice what to check if Keystone rejects the login
 */
public record Credentials(
    ApiRoot keystone, Identity identity, Scope scope, TlsSettings tls, String advice) {}
