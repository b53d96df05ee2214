"""Operating a site: the process supervisor, backups, upgrades and health checks."""
