"""What the browser, REST and LTI doors share: the site, headers, errors and routing."""
