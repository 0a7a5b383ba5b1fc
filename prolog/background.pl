:- encoding(utf8).
:- module(background,
          [ token/10,           % ?Token, ?Sentence, ?Id, ?Form, ?Lemma, ?Upos, ?Xpos, ?Features, ?Head, ?Role
            sentence/4,         % ?Sentence, ?SentId, ?FirstToken, ?LastToken
            form/2,             % ?Token, ?LowerCaseForm
            lemma/2,            % ?Token, ?Lemma
            upos/2,             % ?Token, ?Upos
            xpos/2,             % ?Token, ?Xpos
            feature/2,          % ?Token, ?Feature
            entity/2,           % ?Token, ?Type
            role/2,             % ?Token, ?Role
            has_dependent/2,    % ?Token, +Role
            sem/2,              % ?Token, ?Class
            supersense/2,       % ?Token, ?Class
            kind_of/2,          % ?Token, ?Synset
            verb_print/2,       % ?Token, ?Synset
            initial/1,          % ?Token
            same_sentence/2,    % ?Token1, ?Token2
            same_lemma/2,       % ?Token1, ?Token2
            suc/2,              % ?Token, ?Next
            pred/2,             % ?Token, ?Previous
            precedes/2,         % ?Earlier, ?Later
            within/3,           % ?Token1, ?Token2, +Distance
            in_between/3,       % ?Token1, ?Token2, ?Token
            none_between/3,     % ?Token1, ?Token2, +Class
            none_between/4,     % ?Token1, ?Token2, +Attribute, +Value
            dep/3,              % ?Head, ?Role, ?Dependent
            governs/2,          % ?Head, ?Dependent
            dominates/2         % ?Ancestor, ?Descendant
          ]).
:- use_module(library(lists), [member/2]).

/** <module> What the literals of a rule mean

A token is an integer, and the tokens of a sentence are consecutive.  Every
predicate of two or more tokens holds only within one sentence.

    ?- lemma(V, cut), dep(V, prep, P), lemma(P, with), dep(P, pobj, N), lemma(N, Tool).

The facts come from a corpus.  Beside token/10 and sentence/4 they are

  - annotation(Token, Attribute, Values), for what the corpus says of one token
  - lexical(Lemma, Upos, Attribute, Values), for what the lexicon says of a word

The word classes of the relation file, such as noun/1, are defined with them.
*/

:- dynamic token/10, sentence/4, annotation/3, lexical/4.

% Beyond ASCII, downcase_atom/2 depends on the locale, so the facts spell those forms out.
form(Token, Lower) :-
    token(Token, _, _, Form, _, _, _, _, _, _),
    (   annotation(Token, form, [Spelled])
    ->  Lower = Spelled
    ;   downcase_atom(Form, Lower)
    ).

lemma(Token, Lemma)    :- token(Token, _, _, _, Lemma, _, _, _, _, _).
upos(Token, Upos)      :- token(Token, _, _, _, _, Upos, _, _, _, _).
xpos(Token, Xpos)      :- token(Token, _, _, _, _, _, Xpos, _, _, _).
role(Token, Role)      :- token(Token, _, _, _, _, _, _, _, _, Role).
feature(Token, Value)  :- token(Token, _, _, _, _, _, _, Features, _, _), member(Value, Features).
entity(Token, Type)    :- attribute(Token, entity, Type).
sem(Token, Class)      :- attribute(Token, sem, Class).
supersense(Token, Top) :- attribute(Token, supersense, Top).
kind_of(Token, Synset) :- attribute(Token, kind_of, Synset).
verb_print(Token, Top) :- attribute(Token, verb_print, Top).

attribute(Token, Attribute, Value) :-
    token(Token, _, _, _, Lemma, Upos, _, _, _, _),
    (   annotation(Token, Attribute, Values)
    ;   lexical(Lemma, Upos, Attribute, Values)
    ),
    member(Value, Values).

has_dependent(Token, Role) :-
    sentence_bounds(Token, _, _),
    once(dep(Token, Role, _)).

%!  initial(?Token) is nondet.
%
%   Token is the first word of its sentence.

initial(Token) :-
    sentence_bounds(Token, Token, _).

sentence_bounds(Token, First, Last) :-
    token(Token, Sentence, _, _, _, _, _, _, _, _),
    sentence(Sentence, _, First, Last).

%!  same_sentence(?Token1, ?Token2) is nondet.
%
%   Starts from whichever token is known, so that no literal scans the corpus
%   twice.

same_sentence(Token1, Token2) :-
    (   var(Token1), nonvar(Token2)
    ->  sentence_bounds(Token2, First, Last),
        between(First, Last, Token1)
    ;   sentence_bounds(Token1, First, Last),
        between(First, Last, Token2)
    ).

same_lemma(Token1, Token2) :-
    same_sentence(Token1, Token2),
    lemma(Token1, Lemma),
    lemma(Token2, Lemma).

%!  suc(?Token, ?Next) is nondet.
%!  pred(?Token, ?Previous) is nondet.

suc(Token, Next) :-
    (   nonvar(Next)
    ->  Token is Next - 1
    ;   sentence_bounds(Token, _, _),
        Next is Token + 1
    ),
    same_sentence(Next, Token).

pred(Token, Previous) :-
    suc(Previous, Token).

precedes(Earlier, Later) :-
    same_sentence(Earlier, Later),
    Earlier < Later.

%!  within(?Token1, ?Token2, +Distance) is nondet.
%
%   The tokens are at most Distance apart, in either order.  Neighbours are 1
%   apart.

within(Token1, Token2, Distance) :-
    same_sentence(Token1, Token2),
    abs(Token1 - Token2) =< Distance.

%!  in_between(?Token1, ?Token2, ?Token) is nondet.
%
%   Token lies strictly between the other two, whichever comes first.

in_between(Token1, Token2, Token) :-
    (   nonvar(Token), var(Token1)
    ->  same_sentence(Token, Token1)
    ;   true
    ),
    same_sentence(Token1, Token2),
    Low is min(Token1, Token2) + 1,
    High is max(Token1, Token2) - 1,
    between(Low, High, Token).

none_between(Token1, Token2, Class) :-
    same_sentence(Token1, Token2),
    \+ ( in_between(Token1, Token2, Token), call(Class, Token) ).

none_between(Token1, Token2, Attribute, Value) :-
    same_sentence(Token1, Token2),
    \+ ( in_between(Token1, Token2, Token), call(Attribute, Token, Value) ).

%!  dep(?Head, ?Role, ?Dependent) is nondet.

dep(Head, Role, Dependent) :-
    (   nonvar(Head)
    ->  same_sentence(Head, Dependent)
    ;   true
    ),
    token(Dependent, _, _, _, _, _, _, _, Head, Role),
    Head \== none.

governs(Head, Dependent) :-
    dep(Head, _, Dependent).

%!  dominates(?Ancestor, ?Descendant) is nondet.
%
%   Ancestor is reached from Descendant by one to ten heads.  The limit also
%   ends the circles that a faulty parse may hold.

dominates(Ancestor, Descendant) :-
    same_sentence(Descendant, Ancestor),
    reaches(Descendant, Ancestor, 10).

reaches(Token, Ancestor, Steps) :-
    Steps > 0,
    governs(Head, Token),
    (   Head == Ancestor
    ->  true
    ;   Left is Steps - 1,
        reaches(Head, Ancestor, Left)
    ).
