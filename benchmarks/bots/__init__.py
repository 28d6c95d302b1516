"""What a bot for a games site relies on: levels, variety and clocks."""
