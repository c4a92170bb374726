(define (problem gaol)
  (:domain escape)
  (:objects
    marek - hero
    jailer - guard
    cell corridor kitchen armoury guard-room street - place
    iron-key - key
    wine - drink
    cudgel - club)
  (:init
    (at marek cell) (at jailer guard-room) (awake jailer)
    (at iron-key guard-room) (at wine kitchen) (at cudgel armoury)
    (connected cell corridor) (connected corridor kitchen) (connected corridor armoury)
    (connected corridor guard-room) (connected guard-room street)
    (barred street) (opens iron-key street)
    (= (total-cost) 0))
  (:goal (at marek street))
  (:metric minimize (total-cost)))
