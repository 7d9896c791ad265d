include "__init__.pxd"
