// Here only to say why it is missing.
#error an atomic type is not part of Core C
