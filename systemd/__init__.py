"""The unit and the installer, installed as referee.systemd."""
