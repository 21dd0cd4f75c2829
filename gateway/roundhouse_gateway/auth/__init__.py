"""Authentication by token, or by a ticket that stands in for one."""
