"""The server-rendered pages for visitors and members."""
