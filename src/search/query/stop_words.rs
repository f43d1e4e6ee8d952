//! Words that say nothing about a document's subject, in their folded spelling. A document need
//! not hold them, unless they are in a phrase. The list is short: `may` is a month too.

use crate::text::Script;

const UZBEK: &str = "va bilan uchun ham hamda yoki bu shu ushbu mazkur u ular ularning uning esa \
    ammo lekin biroq agar har deb edi emas kabi haqida haqidagi togrisida togrisidagi boyicha gi";
const RUSSIAN: &str = "i v vo na s so k po o ob ot do za iz u a no ili ne chto kak eto dlya pri je \
    li bi ix yego yeyo yeye on ona oni tak to takje pod nad";
const ENGLISH: &str = "a an the of and or to in on at for by with from as is are was were be been \
    it its this that these those about into not but which has have had will shall would their they";

pub fn is_stop_word(folded: &str, script: Script) -> bool {
    let own = match script {
        Script::Latin => ENGLISH,
        Script::Cyrillic => RUSSIAN,
        Script::Other => return false,
    };
    let mut all = own.split(' ').chain(UZBEK.split(' '));
    folded.len() <= "togrisidagi".len() && all.any(|word| word == folded)
}
