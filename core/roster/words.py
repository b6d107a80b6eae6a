"""The words that head an entry sheet's columns, one block a language.

Case, spaces, accents and punctuation are ignored in a header, so none are written here.
"before" and "after" are the words that may stand around the others, as in a form's question.
"""

WORDS = {
    "en": {
        "tag": "tag gamertag nickname ingamename displayname handle alias ign",
        "name": "name names player players participant participants entrant entrants"
        " competitor competitors",
        "given": "firstname givenname",
        "family": "lastname familyname surname",
        "username": "username discordusername discordname discordtag",
        "partner": "partner partnername partnersname doublespartner",
        "first_member": "player1 player1name playerone member1",
        "second_member": "player2 player2name playertwo member2",
        "member": "player3 player4 player5 captain captainname teamcaptain members roster",
        "team": "team teamname teamorclub",
        "club": "club clubname cluborteam clan clanname clanorteam",
        "school": "school schoolname university college",
        "groups": "teams clubs schools",
        "place": "country nation nationality federation fed region city town state",
        "seed": "seed seeding seednumber seedno",
        "rank": "rank ranking",
        "rating": "rating rtg elo mmr points",
        "contact": "mail email mailaddress emailaddress phone phonenumber mobile telephone contact"
        " discord discordid",
        "timestamp": "timestamp submitted submittedat registered starttime completiontime",
        "row": "no nr number #",
        "before": "whats whatis please enter your player players participant entrant full real"
        " phase",
        "after": "list",
    },
    "ko": {
        "tag": "닉네임 별명 게임아이디",
        "name": "이름 성명 성함 선수 선수명 참가자 참가자명",
        "partner": "파트너 파트너이름 파트너명 파트너성명",
        "first_member": "선수1 선수1이름 참가자1 팀원1",
        "second_member": "선수2 선수2이름 참가자2 팀원2",
        "member": "선수3 선수4 선수5 팀원 팀장 주장 대표자",
        "team": "팀 팀명 팀이름 소속팀 소속팀명 소속팀이름",
        "club": "소속 클럽 클럽명 클럽이름 소속클럽 소속클럽명 소속클럽이름"
        " 클랜 클랜명 클랜이름 소속클랜 소속클랜명 소속클랜이름"
        " 동호회 동호회명 동호회이름 소속동호회 소속동호회명 소속동호회이름"
        " 동아리 동아리명 동아리이름 소속동아리",
        "school": "학교 학교명 소속학교",
        "place": "국가 국적 지역",
        "seed": "시드 시드번호 시드순위",
        "rank": "순위 랭킹",
        "rating": "레이팅 점수",
        "contact": "이메일 이메일주소 연락처 전화번호 휴대폰 휴대폰번호",
        "timestamp": "타임스탬프 신청일시 제출시간",
        "row": "번호 순번 연번",
        "before": "선수 참가자 게임",
        "after": "명단 목록 을 를 입력 적어 써 해 주세요 하세요",
    },
    "de": {
        "name": "spieler spielerin spielername teilnehmer",
        "given": "vorname",
        "family": "nachname familienname",
        "team": "mannschaft",
        "club": "verein",
        "timestamp": "zeitstempel",
    },
    "fr": {
        "name": "nom nomcomplet joueur joueuse",
        "given": "prenom",
        "family": "nomdefamille",
        "team": "equipe nomdelequipe nomdequipe",
        "contact": "courriel",
        "timestamp": "horodateur",
    },
    "es": {
        "name": "nombre nombres nombrecompleto jugador jugadora participante",
        "family": "apellido apellidos",
        "team": "equipo nombredelequipo",
        "contact": "correo correoelectronico telefono",
        "timestamp": "marcatemporal",
    },
    "pt": {
        "name": "nome nomecompleto jogador jogadora",
        "given": "primeironome",
        "family": "sobrenome apelido",
        "team": "equipa nomedaequipe nomedotime",
        "club": "clube",
        "contact": "telefone",
    },
    "ja": {
        "name": "名前 お名前 氏名 選手 選手名 参加者 参加者名",
        "given": "名",
        "family": "姓 苗字 名字",
        "team": "チーム チーム名",
        "club": "所属 クラブ クラブ名",
        "contact": "メール メールアドレス 電話番号",
        "timestamp": "タイムスタンプ",
    },
}
FAMILY_NAME_FIRST = {"ja"}

# Cells, in any case.
NO_TEAM = {"", "-", "–", "none", "n/a", "없음", "무소속"}
NO_RATING = {"", "-", "–", "n/a", "none", "nr", "unr", "unrated", "없음"}
BYE = {"bye", "부전승"}
PLACEHOLDERS = {"qualifier", "luckyloser", "tbd", "tba", "미정", "예선통과자"}
TOTAL = {"total", "totals", "합계", "총계"}
VERSUS = ("vs", "vs.", "v", "v.", "versus", "대")
