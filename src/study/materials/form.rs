//! Draws a questionnaire as a PDF, to be filled in on paper.

use glam::Vec2;

use crate::base::diagnostic::Error;
use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Bookmark, Canvas, PdfWriter, shape};
use crate::graphics::text::{TextStyle, Typesetter};
use crate::study::collect::{Item, Kind, Questionnaire, SCALE};

/// The paper is A4, in points, with margins that suit US Letter too.
const PAPER: Vec2 = Vec2::new(595.28, 841.89);
const MARGIN: f32 = 56.0;
const WIDTH: f32 = PAPER.x - 2.0 * MARGIN;
const INDENT: f32 = 22.0;
const BODY: TextStyle = TextStyle::regular(10.5);
const OPTION: TextStyle = TextStyle::regular(9.0);
const FAINT: Color = Color::hex(0x8A8696);

/// A drawing that stays together on one page, and its height.
#[derive(Default)]
struct Block(Canvas, f32);

struct Form<'f> {
    typesetter: &'f Typesetter,
    pages: Vec<Block>,
}

impl Form<'_> {
    fn text(&self, block: &mut Block, text: &str, style: TextStyle, left: f32) {
        for line in text.lines().flat_map(|text| self.typesetter.paragraph(text, style, WIDTH - left)) {
            block.1 += style.size * 1.45;
            let left = if line.is_right_to_left { WIDTH - line.width } else { left };
            block.0.text(&line, Vec2::new(left, block.1 - style.size * 0.35), Color::INK);
        }
    }

    /// Draws the options, with rings where one is to be chosen, and boxes where any may be.
    fn options<'o>(&self, block: &mut Block, options: impl Iterator<Item = &'o str>, rounding: f32) {
        let mut left = f32::MAX;
        for option in options {
            for (nth, line) in self.typesetter.paragraph(option, OPTION, WIDTH - INDENT - 14.0).iter().enumerate() {
                if left + 14.0 + line.width > WIDTH || nth > 0 {
                    (left, block.1) = (INDENT, block.1 + 17.0);
                }
                let mark = shape::rounded(Rect::at(Vec2::new(left, block.1 - 12.0), Vec2::splat(9.5)), rounding);
                block.0.stroke(mark.filter(|_| nth == 0), Color::INK, 0.7);
                block.0.text(line, Vec2::new(left + 14.0, block.1 - 4.0), Color::INK);
                left += line.width + 26.0;
            }
        }
    }

    fn question(&self, block: &mut Block, number: usize, item: &Item) {
        block.1 += 9.0;
        let at = Vec2::new(0.0, block.1 + BODY.size * 1.1);
        block.0.text(
            &self.typesetter.line(&format!("{number}."), TextStyle::bold(BODY.size), f32::MAX),
            at,
            Color::INK,
        );
        self.text(block, &format!("{}{}", item.text, if item.is_optional { " (optional)" } else { "" }), BODY, INDENT);
        let mut rule = |length: f32| {
            block.1 += 22.0;
            block.0.stroke(shape::polyline(&[INDENT, length].map(|x| Vec2::new(x, block.1))), FAINT, 0.6);
        };
        match &item.kind {
            Kind::Choice(options) => self.options(block, options.iter().map(String::as_str), 5.0),
            Kind::Choices(options) => self.options(block, options.iter().map(String::as_str), 0.5),
            Kind::Scale => self.options(block, SCALE.into_iter(), 5.0),
            Kind::Number => rule(120.0),
            Kind::Text => (0..3).for_each(|_| rule(WIDTH)),
        }
    }

    fn add(&mut self, block: &Block) {
        if self.pages.last().is_none_or(|page| page.1 > 0.0 && page.1 + block.1 > PAPER.y - 2.0 * MARGIN - 30.0) {
            self.pages.push(Block::default());
        }
        if let Some(page) = self.pages.last_mut() {
            page.0.place(&block.0, Vec2::new(MARGIN, MARGIN + page.1));
            page.1 += block.1;
        }
    }
}

/// The first page is handed out before the film, so it has no question on it.
pub(crate) fn printed(questionnaire: &Questionnaire, typesetter: &Typesetter) -> Result<Vec<u8>, Error> {
    let (mut form, mut cover, mut bookmarks) = (Form { typesetter, pages: Vec::new() }, Block::default(), Vec::new());
    form.text(&mut cover, &questionnaire.title, TextStyle::bold(22.0), 0.0);
    cover.1 += 14.0;
    form.text(&mut cover, "Participant: ______________      Video: ______", BODY, 0.0);
    cover.1 += 18.0;
    form.text(&mut cover, &questionnaire.consent, BODY, 0.0);
    form.options(&mut cover, ["I agree to take part"].into_iter(), 0.5);
    cover.1 += 14.0;
    form.text(&mut cover, &questionnaire.instructions, BODY, 0.0);
    cover.1 += 14.0;
    form.text(&mut cover, "Please do not turn the page until the film is over.", TextStyle::bold(BODY.size), 0.0);
    form.add(&cover);
    form.pages.push(Block::default());
    let mut numbers = 1..;
    for part in &questionnaire.parts {
        let mut block = Block(Canvas::default(), 14.0);
        form.text(&mut block, &part.title, TextStyle::bold(13.0), 0.0);
        for (nth, (item, number)) in part.questions.iter().zip(&mut numbers).enumerate() {
            form.question(&mut block, number, item);
            form.add(&std::mem::take(&mut block));
            bookmarks.extend((nth == 0).then(|| Bookmark { title: part.title.clone(), page: form.pages.len() - 1 }));
        }
    }
    let mut closing = Block(Canvas::default(), 18.0);
    form.text(&mut closing, &questionnaire.thanks, BODY, 0.0);
    form.add(&closing);
    let (mut writer, count) = (PdfWriter::new(PAPER, PAPER.x), form.pages.len());
    for (number, Block(mut page, _)) in (1..).zip(form.pages) {
        let foot = typesetter.line(&format!("Page {number} of {count}"), OPTION, WIDTH);
        page.centred_text(&foot, Vec2::new(PAPER.x / 2.0, PAPER.y - MARGIN - 8.0), FAINT);
        writer.add_page(&page, &[])?;
    }
    writer.finish(&questionnaire.title, &bookmarks)
}
