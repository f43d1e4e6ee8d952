//! Words that hold a sentence together and say nothing of its subject.
//! Those of one or two letters are known by their length.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::Script;

const ENGLISH: &str = "about above after again against all also among and any are because been \
    before being below between both but can could did does doing don't during each either for \
    from further had has have having her here hers him his how however into its just may might \
    more most much must neither nor not now off once only onto other our ours out over own per \
    same shall she should since some such than that the their them then there thereof thereon \
    thereto therefor these they this those through thus too under until upon very via was were \
    what when where whether which while who whom whose why will with within without would yet \
    you your yours";

const RUSSIAN: &str = "без был была были было быть будет будут вам вас ваш вот все всех где для \
    его если есть еще или как когда которая которого которое которой которые который которых кто \
    либо между мне над нам нас наш него нее нет них обо она они оно перед под после при про так \
    также такой там тем того тоже только том тот уже чем через что чтобы эта эти этих это этого \
    этой этом этот";

const UZBEK: &str = "agar ammo ana bilan bir biroq biz boshqa bunda buning boʻladi boʻlgan \
    boʻlib boʻlsa boʻyicha chunki deb degan doir edi ekan emas esa etib faqat ham hamda haqida \
    haqidagi har hech kabi keyin lekin mana mazkur men oid orqali oʻz qanday qilib sen shu \
    shuning shuningdek siz tomonidan toʻgʻrisida toʻgʻrisidagi uchun ular ularning uni uning \
    ushbu yana yoki";

/// By script, because `нет` and `том` are not `net` and `tom`. Uzbek is written in both.
static LISTS: LazyLock<[HashSet<String>; 2]> = LazyLock::new(|| {
    [ENGLISH, RUSSIAN].map(|list| {
        let words = super::words(&format!("{list} {UZBEK}"));
        words.iter().map(|word| word.folded.to_owned()).collect()
    })
});

pub fn is_function_word(folded: &str, script: Script) -> bool {
    LISTS[usize::from(script == Script::Cyrillic)].contains(folded)
}
