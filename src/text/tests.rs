use super::*;

fn folded(text: &str) -> String {
    let words = words(text);
    let folded: Vec<_> = words.iter().map(|word| word.folded).collect();
    folded.join(" ")
}

fn same_term(a: &str, b: &str) -> bool {
    let stems = |text| {
        let words = words(text);
        assert_eq!(words.len(), 1, "{text}");
        let word = words.get(0).unwrap();
        let mut stems = Vec::new();
        Stemmer::default().stems(word.folded, word.script, |stem| stems.push(stem.to_owned()));
        stems
    };
    let of_b = stems(b);
    stems(a).iter().any(|stem| of_b.contains(stem))
}

/// Asserts that any two words of each line are the same term.
fn assert_one_term(lines: &[&str]) {
    for line in lines {
        for a in line.split(' ') {
            for b in line.split(' ') {
                assert!(same_term(a, b), "{a} should match {b}");
            }
        }
    }
}

#[test]
fn every_apostrophe_and_alphabet_gives_one_spelling() {
    let spellings = "oʻquv o'quv o‘quv o’quv o`quv oʼquv o´quv o“quv öquv o\u{308}quv õquv ўқув \
                     у\u{306}қув OʻQUV ЎҚУВ";
    for spelling in spellings.split(' ') {
        assert_eq!(folded(spelling), "oquv", "{spelling}");
    }
    assert_eq!(
        folded("işçi ishchi ишчи İŞÇİ"),
        "ishchi ishchi ishchi ishchi"
    );
    assert_eq!(folded("taʼlim таълим ﬁle"), "talim talim file");
}

#[test]
fn cyrillic_folds_to_the_official_latin_spelling() {
    assert_eq!(
        folded("Ер ёшлар лицей конференция объект тўғрисида ҳужжат тайёр павильон"),
        folded("Yer yoshlar litsey konferensiya obyekt toʻgʻrisida hujjat tayyor pavilyon"),
    );
}

#[test]
fn yo_and_ye_are_one_letter() {
    assert_one_term(&[
        "отчёт отчет",
        "приём прием приёма",
        "объём объем",
        "ёлка елка",
        "партнёр партнер",
        "её ее",
        "дунё dunyo",
    ]);
}

#[test]
fn uzbek_endings_come_off_in_either_script() {
    assert_one_term(&[
        "buyruq buyruqlar buyrugʻi buyruqqa buyrugʻiga buyruqlarining буйруғи буйрукни",
        "majlis majlisi majlisida majlislaridagi мажлисининг",
        "kafedra kafedrasi kafedramiz kafedraga кафедра кафедрасида",
        "vazirlik vazirligi vazirlikka вазирлигининг",
        "budjet byudjeti бюджетга",
        "shahar shahri шаҳрида",
        "hisobot xisoboti ҳисоботлар",
        "tasdiqlansin tasdiqlandi тасдиқланган",
    ]);
}

#[test]
fn russian_endings_come_off() {
    assert_one_term(&[
        "приказ приказу приказом приказы приказов приказами",
        "устав устава уставе",
        "журнал журнала журнале",
        "заседание заседания заседании заседаний заседанием",
        "учебный учебная учебного учебных учебную",
        "список списка списки",
        "образец образца",
        "ведомость ведомости ведомостью ведомостей",
        "статья статьи статье статей",
        "постановил постановили",
    ]);
}

#[test]
fn english_endings_come_off() {
    assert_one_term(&[
        "plan plans planned planning plan's",
        "study studies studied",
        "approve approved approves approving",
        "class classes",
        "thesis theses",
        "curriculum curricula",
        "syllabus syllabi",
    ]);
}

#[test]
fn different_words_stay_different() {
    let pairs = "акт контракт, акт актив, акт актер, право правило, прием при, план планета, \
                 курс курсовая, партия парта, режа режим, указ указание, vazir vazirlik, \
                 taʼlim tal, qon kon, ish ishchi, fan fanera, bil bilka, note not, noted not, \
                 news new, import importance, organ organization, university universe, \
                 date data, form formal, plan plane";
    for pair in pairs.split(", ") {
        let (a, b) = pair.split_once(' ').unwrap();
        assert!(!same_term(a, b), "{a} should not match {b}");
    }
}

#[test]
fn look_alikes_move_into_the_script_of_their_word() {
    assert_eq!(
        folded("пpoтoкoл ПPИKAЗ зaceдaниe"),
        folded("протокол приказ заседание")
    );
    assert_eq!(folded("buyruq rеjа kаfеdrа"), "buyruq reja kafedra");
    assert_eq!(folded("ПРИКА3 bay0nnoma A4 H2O"), "prikaz bayonnoma a4 h2o");
    let mixed = words("пpикaз rеjа 41");
    let scripts: Vec<_> = mixed.iter().map(|word| word.script).collect();
    assert_eq!(scripts, [Script::Cyrillic, Script::Latin, Script::Other]);
}

#[test]
fn hyphenation_is_undone_only_at_a_line_break() {
    assert_eq!(
        folded("bayon-\nnoma ПРИ- \r\n  КАЗ ta\u{ad}lim"),
        "bayonnoma prikaz talim"
    );
    assert_eq!(
        folded("oʻquv-uslubiy 2024-\nyil Nyu-\nYork"),
        "oquv uslubiy 2024 yil nyu york"
    );
}

#[test]
fn letter_spacing_is_undone() {
    assert_eq!(folded("B U Y R U Q № 5"), "buyruq 5");
    assert_eq!(folded("K E N G A SH  B U Y R U Gʻ I"), "kengash buyrugi");
    assert_eq!(folded("П р и к а з ы в а ю:"), "prikazivayu");
    assert_eq!(folded("П  Р  И  К  А  З о приеме"), "prikaz o priyeme");
    assert_eq!(folded("и в школе 1 2 3"), "i v shkole 1 2 3");
}

#[test]
fn words_know_their_bytes_and_lines() {
    let text = "«Буйруқ»\r\n\r\nbayon-\nnoma\x0coʻn";
    let words = words(text);
    let found: Vec<_> = words.iter().map(|w| (&text[w.span], w.line)).collect();
    assert_eq!(found, [("Буйруқ", 1), ("bayon-\nnoma", 3), ("oʻn", 5)]);
}

#[test]
fn any_text_gives_ordered_words_that_have_stems() {
    let alphabet: Vec<char> = "aoygsSHied03 \n\r-'ʻ´“\u{ad}\u{306}ъьеёЎқİßﬁ½中😀\0"
        .chars()
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let text: String = (0..24).map(|_| random.choice(&alphabet).unwrap()).collect();
        let mut end = 0;
        for word in words(&text).iter() {
            assert!(end <= word.span.start && text.get(word.span.clone()).is_some());
            let mut stems = 0;
            Stemmer::default().stems(word.folded, word.script, |_| stems += 1);
            assert!(stems > 0, "{text:?}");
            end = word.span.end;
        }
    }
}
