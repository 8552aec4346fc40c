% SWI-Prolog's linter over every file in prolog/. `make lint` runs it.

:- use_module(library(check)).
:- use_module(library(filesex)).

% Nothing is imported into `user`, where it would hide another module's missing import.
check_sources :-
    forall(directory_member(prolog, File, [recursive(true), extensions([pl])]),
           load_files(File, [if(not_loaded), imports([])])),
    check.
