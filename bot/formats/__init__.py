"""The files that people bring and take: Character Builder JSON, gear CSV and table exports."""
