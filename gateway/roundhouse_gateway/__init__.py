"""The gateway: the public API over HTTP, WebSockets and gRPC, and the web client's files."""
