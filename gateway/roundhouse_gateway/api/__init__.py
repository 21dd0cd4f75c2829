"""What each public call does: a request and its caller in, a response out, whatever the transport."""
