:- encoding(utf8).
:- module(forms_repl, []).
:- use_module(library(lists), [member/2]).
:- use_module(repl, []).

/** <module> The start of `asares forms repl`

The argument is a program that asares has just written: forms.pl, the learned clauses and the facts.
*/

main :-
    current_prolog_flag(argv, [Program]),
    forall(member(Stream, [user_input, user_output, user_error]), set_stream(Stream, encoding(utf8))),
    load_files(user:Program, []),
    (   stream_property(user_input, tty(true))
    ->  writeln('Try listing(suggests). or concept(Form, Concept). Leave with Ctrl-D.')
    ;   prompt(_, ''),
        repl:answer_queries(0, Status),
        halt(Status)
    ).
