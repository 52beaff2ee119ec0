"""The few words that the desk reads, in each of the site's languages, as parts of regular expressions."""
# ruff: noqa: RUF001

MATCH = r"match(?:e?s)?|maç\w{0,6}?|матч\w{0,3}?|αγών\w{1,2}?|ματς|\w{0,2}?קרב(?:ות)?|مسابق\w{1,4}?|試合|マッチ|対戦"
# These may also mean one game of a match, so a small number after them is no id.
GAME = (
    r"games?|rounds?|partien?|parties|spiel(?:en?|s)?|runden?|partid[ao]s?|juegos?|jeux?|oyun\w{0,6}?|парти\w{1,3}?"
    r"|игр(?:[аыуе]|ах)|παρτίδ\w{1,2}?|παιχνίδια?|\w{0,2}?משחק(?:ים|ון)?|بازی(?: ?های)?|دست|ゲーム|対局"
)
NUMBER = r"ids?|numbers?|n[or]s?\.?|n\.?[°º]|nummer|n[uú]m[eé]ros?|numarası|kimliği|номер|αριθμός|αρ\.|מספר|شماره|番号"
AND = r"and|or|und|oder|y|o|et|ou|ve|ile|и|или|και|ו-?|و|と|や|[&+/]"
UP_TO = r"to|through|bis|al?|à|до|по|έως|עד|تا|から|[-–—~〜～]"
# A number before one of these is an amount, whatever stands before it.
AMOUNT = (
    r"[$€£%₺₽]|(?:coins?|chips|points?|times|euros?|münzen|punkte|mal|monedas|fichas|puntos|veces|pièces|jetons|fois"
    r"|jeton|altın|puan|kez|монет\w?|фишек|очков|раза?|νομίσματα|μάρκες|φορές|מטבעות|פעמים|سکه|بار)\b|コイン|[円点回]"
    r"|(?:matches|games|partien|spiele|partidas|parties|матчей|партий|игр)\b(?! ?[0-9])"
)
WROTE = r"wrote|schrieb|escribió|a écrit|yazdı|писал|пишет|έγραψε|כתב|نوشت"
OPPONENT = r"bot|computer|opponent|he|er|gegner|rival|adversaire|rakip|бот\w?|соперник\w?|μποτ|\w?בוט|ربات|ボット|相手"
