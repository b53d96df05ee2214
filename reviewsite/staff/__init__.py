"""The admin site. It is one app above the others, because a merge or a ban affects most of them."""
