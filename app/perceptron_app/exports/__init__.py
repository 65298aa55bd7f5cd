"""Downloads, one module each. `menu` lists them."""
