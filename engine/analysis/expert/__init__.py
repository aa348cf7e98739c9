"""An expert system: IF-THEN rules, and chaining them."""
