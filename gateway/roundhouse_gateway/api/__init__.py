"""The handlers of public calls. Each takes a request and its caller, whatever the transport."""
