// Here only to say why it is missing.
#error a wide string or character is not part of Core C
