"""What people can do about friends and invitations."""
