:- encoding(utf8).
:- module(user_predicates,
          [ load_background/2,  % +Definitions, +Facts
            print_truths/3      % +Name, +Arity, +Tuples
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [permission_error/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(time), [call_with_time_limit/2]).
:- use_module(background, []).

/** <module> Running the user's own background predicates

They are called once for each token or pair, beside the facts of the corpus.
Whatever goes wrong is thrown as refusal(Text), which names the predicate.
*/

:- dynamic complaint/1.
:- thread_local loading/0.
:- multifile user:message_hook/3, user:term_expansion/2.

% A syntax error only prints a message and skips the clause, which would give wrong results.
user:message_hook(Term, Kind, Lines) :-
    loading,
    memberchk(Kind, [error, warning]),
    (   Kind == error
    ->  with_output_to(string(Message), print_message_lines(current_output, '', Lines)),
        (   Term \= error(syntax_error(_), _), source_location(File, Line)
        ->  format(string(Text), "~w:~w: ~w", [File, Line, Message])
        ;   Text = Message
        ),
        assertz(complaint(Text))
    ;   true
    ).

% Prolog would let a clause replace a literal or a class, for this run and all later ones.
user:term_expansion(Clause, _) :-
    loading,
    prolog_load_context(module, background),
    (   Clause = (Head :- _) -> true ; Head = Clause ),
    callable(Head),
    functor(Head, Name, Arity),
    current_predicate(background:Name/Arity),
    source_file(background:Head, Owner),
    \+ prolog_load_context(source, Owner),
    permission_error(redefine, predicate_of_the_language, Name/Arity).

%!  load_background(+Sources, +Facts) is det.
%
%   Replace the definitions and the corpus in the module `background`.  Sources
%   is a list of Name-Text, and Facts a file.

load_background(Sources, Facts) :-
    retractall(complaint(_)),
    forall(member(Name-_, Sources), unload_file(Name)),
    setup_call_cleanup(assertz(loading), maplist(load_text, Sources), retractall(loading)),
    (   complaint(Text)
    ->  throw(refusal(Text))
    ;   true
    ),
    forall(member(Fact, [token(_,_,_,_,_,_,_,_,_,_), sentence(_,_,_,_), annotation(_,_,_), lexical(_,_,_,_)]),
           retractall(background:Fact)),
    setup_call_cleanup(open(Facts, read, In, [encoding(utf8)]), assert_facts(In), close(In)).

load_text(Name-Text) :-
    setup_call_cleanup(open_string(Text, In), load_files(background:Name, [stream(In)]), close(In)).

assert_facts(In) :-
    read_term(In, Fact, []),
    (   Fact == end_of_file
    ->  true
    ;   assertz(background:Fact),
        assert_facts(In)
    ).

%!  print_truths(+Name, +Arity, +Tuples) is det.
%
%   Print 1 or 0 for each list of tokens.

print_truths(Name, Arity, Tuples) :-
    (   current_predicate(background:Name/Arity)
    ->  forall(member(Tokens, Tuples), print_truth(Name, Arity, Tokens))
    ;   refuse(Name/Arity, "is declared, but the background file does not define it", [])
    ).

print_truth(Name, Arity, Tokens) :-
    Goal =.. [Name|Tokens],
    (   catch(call_with_time_limit(5, with_output_to(string(_), background:Goal)), Error, true)
    ->  (   var(Error)
        ->  write(1)
        ;   explain(Error, Name/Arity, Goal)
        )
    ;   write(0)
    ).

explain(interrupted, _, _) :-
    !,
    throw(interrupted).
explain(Error, Predicate, Goal) :-
    (   Error = error(resource_error(_), _) ; Error == time_limit_exceeded ; Error = time_limit_exceeded(_) ),
    !,
    refuse(Predicate, "does not end for ~q", [Goal]).
explain(Error, Predicate, Goal) :-
    refuse(Predicate, "threw ~W for ~q", [Error, [quoted(true), max_depth(6)], Goal]).

refuse(Predicate, Format, Arguments) :-
    format(string(Fault), Format, Arguments),
    format(string(Text), "~q ~w", [Predicate, Fault]),
    throw(refusal(Text)).
