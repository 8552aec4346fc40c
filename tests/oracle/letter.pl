% "Holds this letter": several most specific constraints, as strings, which Python does not have.
most_specific(Word, Letter) :- sub_string(Word, _, 1, _, Letter).
parent("a", vowel).
parent("e", vowel).
