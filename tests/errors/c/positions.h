int inHeader = missingInHeader;
