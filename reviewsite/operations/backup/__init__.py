"""Database-independent backups of a whole site, and their restoration."""
