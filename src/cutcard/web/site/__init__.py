"""What an operator's own site uses: the API for its server, and the pages that it frames."""
