"""How any command runs. No command is declared here."""
