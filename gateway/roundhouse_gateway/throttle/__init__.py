"""Rate limits, daily quotas and limits on open streams, for every transport.

General limiters make one Redis call for each request and limit. This one draws tokens in batches, so most
moves cost no such call. It also refunds, counts streams across gateways, and lets requests through while
Redis is down.
"""
