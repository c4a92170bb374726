; A small escape, to show what levelboard makes of PDDL. looks.yaml beside it corrects a few guesses.
(define (domain escape)
  (:requirements :adl :derived-predicates :action-costs)
  (:types person place item - object
          hero guard - person
          key drink club - item)
  (:predicates
    (at ?what - object ?where - place)
    (has ?who - person ?what - item)
    (connected ?from ?to - place)
    (barred ?where - place)
    (opens ?key - key ?where - place)
    (awake ?who - guard)
    (watched ?where - place))
  (:functions (total-cost) - number)

  (:derived (watched ?where - place)
    (exists (?guard - guard) (and (at ?guard ?where) (awake ?guard))))

  (:action walk
    :parameters (?who - hero ?from ?to - place)
    :precondition (and (at ?who ?from) (or (connected ?from ?to) (connected ?to ?from)) (not (barred ?to)))
    :effect (and (not (at ?who ?from)) (at ?who ?to) (increase (total-cost) 1)))

  (:action take
    :parameters (?who - hero ?what - item ?where - place)
    :precondition (and (at ?who ?where) (at ?what ?where) (not (watched ?where)))
    :effect (and (not (at ?what ?where)) (has ?who ?what) (increase (total-cost) 1)))

  (:action give
    :parameters (?who - hero ?drink - drink ?guard - guard ?where - place)
    :precondition (and (at ?who ?where) (at ?guard ?where) (has ?who ?drink) (awake ?guard))
    :effect (and (not (has ?who ?drink)) (has ?guard ?drink) (not (awake ?guard)) (increase (total-cost) 2)))

  (:action hit
    :parameters (?who - hero ?guard - guard ?club - club ?where - place)
    :precondition (and (at ?who ?where) (at ?guard ?where) (has ?who ?club) (awake ?guard))
    :effect (and (not (awake ?guard)) (increase (total-cost) 4)))

  (:action unlock
    :parameters (?who - hero ?key - key ?from ?to - place)
    :precondition (and (at ?who ?from) (connected ?from ?to) (barred ?to) (has ?who ?key) (opens ?key ?to))
    :effect (and (not (barred ?to)) (increase (total-cost) 1))))
