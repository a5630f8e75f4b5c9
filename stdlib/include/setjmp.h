// Here only to say why it is missing.
#error a function that returns twice, such as setjmp, is not part of Core C
