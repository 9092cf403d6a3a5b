"""What has been eaten from a blade: holes, and bites from its margin."""
