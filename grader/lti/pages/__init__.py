"""The routes that platforms call, and the pages on which teachers manage them."""
