"""The words that head an entry sheet's columns, one block for each of Discord's languages.

Each entry is a meaning and its words.
Case, spaces, accents and punctuation are ignored in a header, so a phrase is written as one word.
"before" and "after" are the words that may stand around the others, as in a form's question.
Beside a "family" column, a "name" column is the first name. All but the English are model-written.
"""

_BLOCKS = {
    "en": """
        tag: tag gamertag nickname ingamename displayname handle alias ign;
        name: name names player players participant participants entrant entrants competitor
            competitors athlete;
        given: firstname givenname;
        family: lastname familyname surname;
        username: username discordusername discordname discordtag;
        partner: partner partnername partnersname doublespartner;
        first_member: player1 player1name playerone member1 name1;
        second_member: player2 player2name playertwo member2 name2;
        member: player3 player4 player5 captain captainname teamcaptain members roster;
        team: team teamname teamorclub squad;
        club: club clubname cluborteam clan clanname clanorteam;
        school: school schoolname university college class;
        groups: teams clubs schools;
        place: country nation nationality federation fed region city town state;
        seed: seed seeding seednumber seedno;
        rank: rank ranking;
        rating: rating rtg elo mmr points;
        contact: mail email mailaddress emailaddress phone phonenumber mobile telephone
            contact discord discordid;
        timestamp: timestamp submitted submittedat registered starttime completiontime;
        row: no nr number #;
        before: whats whatis please enter your player players participant entrant full real
            phase listof;
        after: list""",
    "ko": """
        tag: 닉네임 별명 게임아이디;
        name: 이름 성명 성함 선수 선수명 참가자 참가자명;
        partner: 파트너 파트너이름 파트너명 파트너성명;
        first_member: 선수1 선수1이름 참가자1 팀원1;
        second_member: 선수2 선수2이름 참가자2 팀원2;
        member: 선수3 선수4 선수5 팀원 팀장 주장 대표자;
        team: 팀 팀명 팀이름 소속팀 소속팀명 소속팀이름;
        club: 소속 클럽 클럽명 클럽이름 소속클럽 소속클럽명 소속클럽이름 클랜 클랜명 클랜이름
            소속클랜 소속클랜명 소속클랜이름 동호회 동호회명 동호회이름 소속동호회 소속동호회명
            소속동호회이름 동아리 동아리명 동아리이름 소속동아리;
        school: 학교 학교명 소속학교 반 학급;
        place: 국가 국적 지역;
        seed: 시드 시드번호 시드순위;
        rank: 순위 랭킹;
        rating: 레이팅 점수;
        contact: 이메일 이메일주소 연락처 전화번호 휴대폰 휴대폰번호;
        timestamp: 타임스탬프 신청일시 제출시간;
        row: 번호 순번 연번;
        before: 선수 참가자 게임;
        after: 명단 목록 을 를 입력 적어 써 해 주세요 하세요""",
    "de": """name: spieler spielerin spielername teilnehmer; after: liste; given: vorname;
        family: nachname familienname; team: mannschaft; club: verein;
        timestamp: zeitstempel""",
    "fr": """name: nom nomcomplet nometprénom joueur joueuse joueurs; before: listedes;
        given: prenom; family: nomdefamille; team: equipe nomdelequipe nomdequipe;
        contact: courriel; timestamp: horodateur""",
    "es": """name: nombre nombres nombrecompleto nombreyapellidos jugador jugadora jugadores
        participante participantes; before: listade; family: apellido apellidos;
        team: equipo nombredelequipo; contact: correo correoelectronico telefono;
        timestamp: marcatemporal""",
    "pt": """name: nome nomecompleto jogador jogadora jogadores; given: primeironome;
        family: sobrenome apelido; team: equipa nomedaequipe nomedotime; club: clube;
        contact: telefone""",
    "ja": """name: 名前 お名前 氏名 選手 選手名 参加者 参加者名; given: 名;
        family: 姓 苗字 名字; team: チーム チーム名; club: 所属 クラブ
        クラブ名; contact: メール メールアドレス 電話番号;
        timestamp: タイムスタンプ; after: 一覧 名簿 リスト""",
    "bg": """name: име имена играч играчи участник участници състезател; given: собственоиме;
        family: фамилия; team: отбор; club: клуб; before: списъкна""",
    "cs": """name: jméno jménoapříjmení hráč hráči hráčů účastník účastníci účastníků;
        given: křestníjméno; family: příjmení; team: tým družstvo; club: klub oddíl;
        row: poř; before: seznam""",
    "da": """name: navn fuldenavn spiller spillere deltager deltagere; given: fornavn;
        family: efternavn; team: hold holdnavn; club: forening""",
    "el": """name: όνομα ονοματεπώνυμο παίκτης παίκτες συμμετέχοντες συμμετεχόντων;
        family: επώνυμο επίθετο; team: ομάδα; club: σύλλογος; before: λίστα""",
    "fi": """name: nimi kokonimi pelaaja pelaajat osallistuja osallistujat; given: etunimi;
        family: sukunimi; team: joukkue; club: seura; row: nro""",
    "hi": """name: नाम पूरानाम खिलाड़ी प्रतिभागी; given: पहलानाम; family: उपनाम सरनेम;
        team: टीम; club: क्लब; after: कानाम सूची""",
    "hr": """name: ime imeiprezime igrač igrači igrača sudionik sudionici sudionika;
        family: prezime; team: tim ekipa momčad; row: rb; before: popis""",
    "hu": """name: név teljesnév játékos játékosok résztvevő résztvevők versenyző;
        given: keresztnév utónév; family: vezetéknév; team: csapat csapatnév;
        club: egyesület; row: sorszám""",
    "id": """name: nama namalengkap pemain peserta; given: namadepan; family: namabelakang;
        team: namatim regu; before: daftar nama""",
    "it": """name: nominativo nomeecognome cognomeenome giocatore giocatori partecipante
        partecipanti; family: cognome; team: squadra; club: società circolo;
        before: elenco lista""",
    "lt": """name: vardas vardaspavardė žaidėjas žaidėjai dalyvis dalyviai dalyvių;
        family: pavardė; team: komanda; club: klubas; after: sąrašas""",
    "nl": """name: naam volledigenaam speler spelers deelnemer deelnemers; given: voornaam;
        family: achternaam; team: ploeg teamnaam; club: vereniging; after: lijst""",
    "no": """name: fulltnavn deltaker deltakere; family: etternavn; team: lag lagnavn;
        club: klubb; after: liste""",
    "pl": """name: imię imięinazwisko nazwiskoiimię zawodnik zawodnicy zawodników gracz
        uczestnik uczestników; family: nazwisko; team: drużyna zespół; row: lp;
        before: lista""",
    "ro": """name: nume numeșiprenume jucător jucători participanți; given: prenume;
        family: numedefamilie; team: echipă""",
    "ru": """name: имя фио фамилияимя игрок игроки игроков участника участники участников;
        family: фамилия; team: команда; row: № №пп; before: список""",
    "sv": """name: namn fullständigtnamn spelare deltagare; given: förnamn;
        family: efternamn; team: lagnamn; club: förening; after: lista""",
    "th": """name: ชื่อ ชื่อนามสกุล ชื่อสกุล รายชื่อ ผู้เล่น ผู้เข้าแข่งขัน; given: ชื่อจริง;
        family: นามสกุล; team: ทีม ชื่อทีม; club: สโมสร สังกัด; row: ลำดับ;
        before: รายชื่อ""",
    "tr": """name: ad adı isim adsoyad adısoyadı oyuncu oyuncular katılımcı katılımcılar
        sporcu; family: soyad soyadı soyisim; team: takım; club: kulüp kulübü;
        row: sıra; after: listesi""",
    "uk": """name: ім'я піб гравець гравці гравців учасник учасники учасників;
        family: прізвище""",
    "vi": """name: tên họtên họvàtên ngườichơi vậnđộngviên; family: họ; team: đội tênđội;
        club: câulạcbộ clb; row: stt; before: danhsách""",
    "zh": """name: 姓名 选手 選手 玩家 参赛者 參賽者 名单 名單; team: 队伍 隊伍 队名
        隊名 战队 戰隊; club: 俱乐部 俱樂部 单位 單位; row: 序号 序號;
        before: 参赛 參賽 选手 選手; after: 名单 名單""",
}
WORDS = {
    language: dict(entry.strip().split(": ") for entry in block.split(";"))
    for language, block in _BLOCKS.items()
}
FAMILY_NAME_FIRST = {"hu", "ja", "vi"}
# Players go by these too, so each counts only beside another known word.
NAME_LIKE = {"ad", "adi", "doi", "ho", "hold", "ime", "lag", "nev", "squad", "ten", "tim"}
# Alone above a list, each of these is taken for its header, but could be a player's tag.
TAG_LIKE = {"alias", "athlete", "clan", "class", "handle", "ign", "tag"}
MEMBER_OR_MEMBERS = {"팀원"}  # It has no plural, so it may head a row for each member or team.
# A header with one of these words is over accounts, unless it also has one of the next.
DISCORD = ("discord", "디스코드", "디코")
NOT_AN_ACCOUNT = ("nick", "display", "join", "memberof", "닉네임", "별명", "가입", "참여")
# Two headers that differ only in these words, or in a number, are over the same players' accounts.
ACCOUNT_KINDS = ("username", "userid", "name", "tag", "id", "아이디", "사용자명")

# The words below are cells. They are compared in any case, and without spaces.
NOTHING = "- – none n/a 없음 없어요 なし 无 無"
NO_TEAM = f"""
    {NOTHING} noclub noteam unattached unaffiliated independent freeagent 무소속 개인
    vereinslos ohneverein keinverein sansclub sinclub sinequipo semclube senzasocietà geenclub
    niezrzeszony bezklubu безклуба kulüpsüz ferdi 無所属
"""
_YES_OR_NO = "yes y true yep yeah no n false nope notyet o x 예 네 있음 아니오 아니요"
NO_ACCOUNT = {*NO_TEAM.split(), *_YES_OR_NO.split()}
NO_RATING = {"", "-", "–", "n/a", "none", "nr", "unr", "unrated", "unseeded", "없음"}
# A column with such a header holds the entrants, unless another is known to hold people.
TEAM_NAME = (
    "teamname 팀명 팀이름 nomdelequipe nomdequipe nombredelequipo nomedaequipe チーム名 队名 隊名"
)
BYE = {"bye", "부전승"}
PLACEHOLDERS = {"qualifier", "luckyloser", "tbd", "tba", "미정", "예선통과자"}
NO_PARTNER = {*PLACEHOLDERS, *BYE, *NO_ACCOUNT, "tbc", ""}
TOTAL = {"total", "totals", "합계", "총계"}
VERSUS = ("vs", "vs.", "v", "v.", "versus", "대")
