"""What the lab's processes do. The server names these modules, and never imports them."""
