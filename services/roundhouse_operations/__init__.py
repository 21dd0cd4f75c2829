"""1882's operations: set-up, operating order, runs, purchases and phases; views, import and routes."""
