// Here only to say why it is missing.
#error a complex type is not part of Core C
