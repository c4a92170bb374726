format: 1
videos: {a.mp4: third-person, b.mp4: godlike, c.mp4: first-person}
seconds: 1
answers: {took_key: Yes, sang: No, hid: Yes}
