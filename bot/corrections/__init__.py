"""What a line that failed may have meant. Only such a line comes here."""
