# A door that has to be climbed, crawled or leapt through.
format: 1
like: walk
fits:
  words: [cross, climb, crawl, jump, leap, swim]
shots:
  - {idiom: full, when: passing}
  - {idiom: high-angle, when: passing}
  - {idiom: low-angle, when: passing}
  - {idiom: tracking, when: passing}
  - {idiom: tracking, when: leaving, fallback: true}
  - {idiom: full, when: arriving}
