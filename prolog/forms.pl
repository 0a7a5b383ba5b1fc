:- encoding(utf8).

/** <module> What a clause over verb forms means

A form F is a number.  These facts describe it:

    written(F, Text)            '(subj,entity_ne) own (dirobj,percent_ne)'
    verb(F, Verb)
    argument(F, Slot, Value)    Slot is subj, dirobj, indirobj or a preposition
    under(F, Slot, Sense)       the verb, or the word in Slot, lies under a synset or class

The learned clauses define suggests(F, Concept).  The first that matches decides.

    ?- concept(Text, Concept).
*/

:- dynamic written/2, verb/2, argument/3, under/3, suggests/2.

%!  has(?Form, ?Slot) is nondet.

has(Form, Slot) :-
    argument(Form, Slot, _).

%!  concept(?Text, ?Concept) is nondet.
%
%   The clauses give Concept to the form that is written Text.

concept(Text, Concept) :-
    written(Form, Text),
    once(suggests(Form, First)),
    Concept = First.
