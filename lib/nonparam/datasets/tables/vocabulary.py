"""Words, English and Italian, that tell from a column's name what it holds."""


def _set(words: str) -> set[str]:
    return set(words.split())


IDENTIFIERS = _set("id uuid guid identifier identificativo matricola matr rownames")
# A code with a few values, such as sex_code, is a category.
CODES = _set(
    "code codice cod ticket biglietto serial seriale zip zipcode postcode phone telephone "
    "telefono cellulare isbn sku ssn badge tessera progressivo protocollo"
)
# In the singular: "student" names somebody, but "students" counts them.
PEOPLE = _set(
    "subject soggetto patient paziente student studente participant partecipante person persona "
    "individual respondent customer client cliente user utente passenger employee member player"
)
THINGS = _set(
    "row riga record index idx obs case caso sample campione specimen item order ordine account "
    "invoice fattura transaction"
)
NUMBERS = _set("# n no nr num number numero key")
FREE_TEXT = _set(
    "name nome surname cognome nominativo note notes comment comments commento remark remarks "
    "description descrizione address indirizzo email mail cabin"
)
MOMENTS = _set("date timestamp datetime")
MEASUREMENTS = _set(
    "year anno age eta weight peso mass massa height altezza statura length lunghezza width "
    "larghezza depth profondita distance distanza area superficie volume size income reddito "
    "salary stipendio wage price prezzo cost costo amount importo revenue fatturato sales vendite "
    "population pop popolazione abitanti score punteggio mark voto temperature temperatura "
    "pressure pressione speed velocita duration durata dose count total totale years anni months "
    "mesi days giorni hour hours ore minutes minuti seconds secondi kg g cm mm km euro eur usd"
)
