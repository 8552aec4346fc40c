:- module(vs_language_files,
          [ file_statements/2           % +File, -Statements
          ]).

/** <module> Reading a language from a file

The language of `.vsl` files has one parser, which is in Python. So the `versionspace` command is
asked to write the file as a Prolog term. A file that holds such a term needs no Python.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../errors').
:- autoload(library(process), [process_create/3, process_wait/2]).

%!  file_statements(+File, -Statements) is det.

file_statements(File, Statements) :-
    (   ground(File),
        catch(absolute_file_name(File, Path, [access(read), file_errors(fail)]), error(_, _), fail)
    ->  true
    ;   refuse("Cannot read the language file ~q. Give its path as an atom or a string.", [File])
    ),
    (   setup_call_cleanup(open(Path, read, In, [encoding(utf8)]),
                           written(In, Path, Found),
                           close(In))
    ->  true
    ;   converted(Path, Found)
    ),
    Statements = Found.

% A .pl file with any other first term may be Popper's bias.pl, which the command reads too.
written(In, Path, Statements) :-
    \+ file_name_extension(_, vsl, Path),
    read_statements(In, Statements).

read_statements(In, Statements) :-
    read_term(In, Term, [module(vs_language_files), syntax_errors(quiet)]),
    (   Term == (:- encoding(utf8))
    ->  read_statements(In, Statements)
    ;   nonvar(Term),
        Term = language(Statements)
    ).

converted(Path, Statements) :-
    (   command(Command)
    ->  true
    ;   refuse("To read ~w takes the `versionspace` command, which is not on PATH. Install the \c
                Python package. Or, on a machine that has it, run \c
                `versionspace export FILE --to language` and load what that writes.", [Path])
    ),
    Streams = [stdin(null), stdout(pipe(Out)), stderr(pipe(Err)), process(Process)],
    setup_call_cleanup(
        process_create(Command, [export, file(Path), '--to', language], Streams),
        ( all_text(Out, Text), all_text(Err, Complaint), process_wait(Process, Status) ),
        ( close(Out), close(Err) )),
    (   Status == exit(0),
        setup_call_cleanup(open_string(Text, In), read_statements(In, Found), close(In))
    ->  Statements = Found
    ;   split_string(Complaint, "", "\n", [Message]),
        ( string_concat("Error: ", Cause, Message) -> true ; Cause = Message ),
        refuse("~w", [Cause])
    ).

all_text(Stream, Text) :-
    set_stream(Stream, encoding(utf8)),
    read_string(Stream, _, Text).

% Besides PATH, look in a checkout's environment, and in the one that this copy is installed in.
command(Command) :-
    ( module_property(vs_language_files, file(Here)) -> true ; Here = (/) ),
    member(Place, [ path(versionspace), '../../../.venv/bin/versionspace',
                    '../../../../../../../bin/versionspace'
                  ]),
    absolute_file_name(Place, Command,
                       [ relative_to(Here), access(execute), extensions(['', exe]),
                         file_errors(fail)
                       ]),
    \+ exists_directory(Command).
