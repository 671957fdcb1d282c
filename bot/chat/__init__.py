"""The Discord bot: one module for each feature, joined in `client`."""
