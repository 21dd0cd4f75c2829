"""How much one caller may ask of the gateways, by any transport."""
