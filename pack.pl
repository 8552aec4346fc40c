name(versionspace).
title('Concept learning by candidate elimination').
version('0.1.0').
keywords(['version space', 'candidate elimination', 'concept learning', 'machine learning']).
requires(prolog >= '9.0.4').
pack_version(2).
