# The shape of Horizon's download for an application credential. See use-clouds.conf.
clouds:
  openstack:
    auth_type: v3applicationcredential
    auth:
      auth_url: https://keystone.example.org:5000
      application_credential_id: "21dced0fd20347869b93710d2b98aae0"
      application_credential_secret: "change-me"
    region_name: RegionOne
    interface: public
    identity_api_version: 3
