:- encoding(utf8).
:- module(repl_corpus,
          [ connect/2,          % +RequestFile, +ReplyFile
            ask/2,              % +Request, -Terms
            remembered/2,       % +Request, -Terms
            from_each_part/3,   % +Size, +Request, -Term
            given/2,            % ?Token1, ?Token2
            stopped/1           % +Token
          ]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, numlist/3]).
:- use_module(background, []).
:- use_module(user_predicates, [load_background/2]).
:- set_prolog_flag(optimise, true).

/** <module> A corpus that is loaded as queries reach it

The asares process that started this one holds the corpus, and answers requests
over two pipes: see asares/repl/server.py.  Here token/10, sentence/4 and
lexical/4 of background.pl become rules that first fetch what they need.

Token 5010003 is the third word of sentence 501, so a token names the sentence
to fetch.
*/

:- dynamic
    size/2,                     % Name, Number: see Facts.background
    sentence/4, token/10, lexical/4, given/2, stopped/1,
    lexicon_is_behind/0,
    reply/3.                    % Hash, Request, Terms

%!  connect(+RequestFile, +ReplyFile) is det.

connect(RequestFile, ReplyFile) :-
    open(RequestFile, write, _, [alias(asares_requests)]),
    open(ReplyFile, read, _, [alias(asares_replies), encoding(utf8), bom(false)]),
    set_stream(asares_replies, record_position(false)),     % or messages would cite the pipe
    ask(background, [Sources|Sizes]),
    maplist(assertz, Sizes),
    load_background(Sources, '/dev/null'),
    forall(fetching(Head, Fetch), assertz((background:Head :- Fetch, Head))).

fetching(token(Token, Sentence, _, _, Lemma, _, _, _, _, _), fetch_token(Token, Sentence, Lemma)).
fetching(sentence(Sentence, SentId, _, _), fetch_sentence(Sentence, SentId)).
fetching(lexical(_, _, _, _), fetch_lexicon).

%!  ask(+Request, -Terms) is det.
%
%   Request is a term whose arguments are integers or texts.  It travels as a
%   list of numbers and lists of character codes, which is JSON.  Ctrl-C waits
%   for the reply, so that the two pipes stay in step.

ask(Request, Terms) :-
    Request =.. Parts,
    maplist(encoded, Parts, Encoded),
    with_mutex(asares, sig_atomic(exchange(Encoded, Reply))),
    (   Reply = [fault(Message)]
    ->  throw(error(asares(Message), _))
    ;   Terms = Reply
    ).

encoded(Part, Encoded) :-
    (   integer(Part)
    ->  Encoded = Part
    ;   atom_codes(Part, Encoded)
    ).

exchange(Encoded, Terms) :-
    format(asares_requests, "~w~n", [Encoded]),
    flush_output(asares_requests),
    read_reply(Terms).

read_reply(Terms) :-
    read_term(asares_replies, Term, [module(repl_corpus)]),
    (   Term == end_of_file
    ->  Terms = []
    ;   Terms = [Term|Rest],
        read_reply(Rest)
    ).

:- multifile prolog:error_message//1.

prolog:error_message(asares(Message)) --> ['~w'-[Message]].

%!  remembered(+Request, -Terms) is det.
%
%   As ask/2, for a request that a query may make many times.

remembered(Request, Terms) :-
    term_hash(Request, Hash),
    (   reply(Hash, Request, Known)
    ->  true
    ;   ask(Request, Known),
        assertz(reply(Hash, Request, Known))
    ),
    Terms = Known.

%!  from_each_part(+Size, +Request, -Term) is nondet.
%
%   Term is in the reply to Request with the number of a shard or page added.

from_each_part(Size, Request, Term) :-
    size(Size, Count),
    Request =.. Parts,
    between(1, Count, Number),
    append(Parts, [Number], Numbered),
    Full =.. Numbered,
    remembered(Full, Terms),
    member(Term, Terms).

fetch_token(Token, _, _) :-
    nonvar(Token),
    !,
    integer(Token),
    size(stride, Stride),
    Sentence is Token // Stride,
    fetch_around(Sentence).
fetch_token(Token, Sentence, Lemma) :-
    (   var(Sentence), atom(Lemma)
    ->  fetch_with(lemma, Lemma, Sentence)
    ;   fetch_sentence(Sentence, _)
    ),
    sentence(Sentence, _, First, Last),
    between(First, Last, Token),
    fetch_around(Sentence).     % the caller may have pushed it out of memory

fetch_sentence(Sentence, SentId) :-
    (   var(Sentence), atom(SentId)
    ->  fetch_with(sent_id, SentId, Sentence)
    ;   size(sentences, Count),
        between(1, Count, Sentence),
        fetch_around(Sentence)
    ).

fetch_with(Column, Value, Sentence) :-
    from_each_part(shards, sentences_with(Column, Value), Batch),
    fetch(Batch),
    member(Sentence, Batch),
    fetch_around(Sentence).

fetch_around(Sentence) :-
    is_loaded(Sentence),
    !.
fetch_around(Sentence) :-
    size(sentences, Count),
    between(1, Count, Sentence),
    size(batch, Block),
    First is (Sentence - 1) // Block * Block + 1,
    Last is min(First + Block - 1, Count),
    numlist(First, Last, Sentences),
    fetch(Sentences).

is_loaded(Sentence) :-
    sentence(Sentence, _, _, _).

fetch(Sentences) :-
    sig_atomic(fetch_whole(Sentences)).

fetch_whole(Sentences) :-
    make_room,
    exclude(is_loaded, Sentences, Missing),
    (   Missing == []
    ->  true
    ;   Request =.. [sentences|Missing],
        ask(Request, Facts),
        maplist(keep, Facts),
        assertz(lexicon_is_behind)
    ).

keep(annotation(Token, Attribute, Values)) :-
    !,
    assertz(background:annotation(Token, Attribute, Values)).
keep(Fact) :-
    assertz(Fact).

make_room :-
    size(memory, Most),
    predicate_property(sentence(_, _, _, _), number_of_clauses(Held)),
    Held >= Most,
    !,
    maplist(retractall, [ sentence(_, _, _, _), token(_, _, _, _, _, _, _, _, _, _), given(_, _), stopped(_),
                          background:annotation(_, _, _), reply(_, _, _)
                        ]).
make_room.

fetch_lexicon :-
    (   lexicon_is_behind
    ->  sig_atomic(( ask(lexicon, Facts), maplist(keep, Facts), retractall(lexicon_is_behind) ))
    ;   true
    ).
