"""Real words that share stems and endings, model-chosen so that each word and its pieces suit a classroom.

A change to these lists changes the questions behind every link that has been handed out.
"""

_ENGLISH = """
low lower lowest slow slower slowest new newer newest few fewer fewest
play plays played player replay stay stays stayed lay lays layer
read reads reader reading reread lead leads leader leading dear deal
teach teacher teaches reach reached reaches each beach beaches cheer chat
walk walks walked walker talk talks talked tall taller wall walls
light lights lighter night nights right rights sight tight tighter
rain rains rained train trains trainer trained brain brains grain
cook cooks cooked cooking book books booked look looks looked looking
sing sings singer singing ring rings ringing bring brings spring string
cold colder coldest old older oldest bold bolder fold folds folder
care cares cared careful use uses used useful user users reuse
pack packs packed unpack lock locks locked unlock clock clocks
rest rests rested nest nests nested best west western stern
form forms formed former reform farm farms farmer warm warmer
banana bananas band bands bandana sand hand hands land lands stand
round rounds around sound sounds found ground mount amount mounts
near nearer nearest dear dearest clear clearer hear hears year years
seed seeds need needs needed see seen feed feeds speed deep deeper
start starts started restart star stars art arts part parts smart
open opens opened opener reopen pen pens hope hopes hoped rope
"""

_KOREAN = """
학교 학교에 학교에서 학교는 학생 학생은 학생이 학생에게 대학 대학교 대학생 대학에서
한국 한국어 한국인 한국에서 외국 외국어 외국인 외국에 국어 중국 중국어 중국에서
공부 공부하다 공부하고 공부한다 운동 운동하다 운동하고 운동한다 일하다 일하고 일한다
도서 도서관 도서관에 도서관에서 미술 미술관 미술관에 미술관에서 체육 체육관 체육관에
먹다 먹고 먹었다 먹는다 읽다 읽고 읽었다 읽는다 웃다 웃고 웃었다 웃는다
친구 친구가 친구는 친구들 친구들이 친구에게 아이 아이가 아이는 아이들 아이들이 아이에게
바다 바다가 바다로 바다에서 바람 바람이 바람에 나라 나라가 나라로 나라에서 나라마다
사과 사과나무 사과를 나무 나무가 나무를 나무에 소나무 소나무가 감나무 감나무에
기차 기차로 기차역 기차역에 자동 자동차 자동차로 자동문 전기 전기차 전기로
과학 과학자 과학실 과학책 수학 수학자 수학책 화학 화학자 화학실 과학자가 수학자가
생각 생각하다 생각했다 생각하는 사랑 사랑하다 사랑했다 사랑하는 말하다 말했다 말하는
여행 여행을 여행지 여행사 여행하다 비행 비행기 비행기를 비행사 비행하다 여행기
"""

FAMILIES = {
    name: [line.split() for line in text.strip().splitlines()]
    for name, text in {"english": _ENGLISH, "korean": _KOREAN}.items()
}
WORDS = {
    name: list(dict.fromkeys(word for family in each for word in family)) for name, each in FAMILIES.items()
}
