"""One function for each code of a fact. It takes the fact's values, and gives the sentence."""
