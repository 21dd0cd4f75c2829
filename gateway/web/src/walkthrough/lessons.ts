import { catalogue } from "../i18n/catalogue";

/** Each step's title, explanation and task. A browser test checks the figures against the game. */
export const lesson = catalogue({
  welcome: ["The auction", "O leilão"],
  welcomeWhy: [
    "You and three rivals have $450 each, and the richest at the end wins. First the privates are sold, cheapest first. Hudson Bay pays only $5 a round.",
    "Começa com $450, tal como os três rivais, e ganha quem acabar mais rico. Primeiro vendem-se as privadas, a começar pela mais barata. A Hudson Bay só rende $5 por ronda.",
  ],
  welcomeTask: ["Pass.", "Passe."],
  private: ["Your first income", "O primeiro rendimento"],
  privateWhy: [
    "A rival took it, so Saskatchewan Central is now the cheapest. It pays $10 in every operating round, and only its owner may found the corporation SC.",
    "Um rival ficou com ela, e a mais barata é agora a Saskatchewan Central. Rende $10 em cada ronda de operações, e só o seu dono pode fundar a companhia SC.",
  ],
  privateTask: ["Buy it for $50.", "Compre-a por $50."],
  saving: ["Keep your cash", "Guarde o dinheiro"],
  savingWhy: [
    "One private is left. Canadian Pacific brings the presidency of CPR, but costs $180. Your $400 are meant for a railway of your own.",
    "Resta uma privada. A Canadian Pacific traz a presidência da CPR, mas custa $180. Os seus $400 são para uma companhia só sua.",
  ],
  savingTask: ["Pass.", "Passe."],
  found: ["Found a corporation", "Funde uma companhia"],
  foundWhy: [
    "This is the stock round. A founder sets the par price, and pays twice that for the president's 20%: here $152. A high par gives the corporation more capital, but is harder to afford.",
    "Esta é a ronda de bolsa. Quem funda escolhe o preço inicial e paga o dobro pelos 20% de presidente: aqui, $152. Um preço alto dá mais capital à companhia, mas custa mais a pagar.",
  ],
  foundTask: ["Found CNR at a par price of $76.", "Funde a CNR ao preço inicial de $76."],
  share: ["One share a turn", "Uma ação por turno"],
  shareWhy: [
    "Two rivals followed you in, so 40% of CNR is sold. It can do nothing until it floats, at 60%.",
    "Dois rivais seguiram-lhe o exemplo, e 40% da CNR estão vendidos. Ela nada pode fazer até flutuar, aos 60%.",
  ],
  shareTask: ["Buy a share for $76.", "Compre uma ação por $76."],
  float: ["Float it", "Faça-a flutuar"],
  floatWhy: [
    "One more share and CNR floats. The bank then puts ten times par, $760, into its treasury. That money is the corporation's, and never yours.",
    "Mais uma ação e a CNR flutua. O banco põe então dez vezes o preço inicial, $760, na tesouraria. Esse dinheiro é da companhia, e nunca seu.",
  ],
  floatTask: ["Buy another share.", "Compre outra ação."],
  control: ["Make it safe", "Garanta a presidência"],
  controlWhy: [
    "Whoever holds the most shares is president. With 50% nobody can overtake you, and half of every dividend is yours. It leaves you $20, but cash in hand earns nothing.",
    "Preside quem tiver mais ações. Com 50% ninguém lhe passa à frente, e metade de cada dividendo é sua. Fica com $20, mas o dinheiro parado não rende.",
  ],
  controlTask: ["Buy one more share.", "Compre mais uma ação."],
  rival: ["The operating round", "A ronda de operações"],
  rivalWhy: [
    "Everybody has passed, and your private has paid you $10. Corporations now take turns, highest price first, so CPR at $90 goes before you. It will buy four trains.",
    "Todos passaram, e a sua privada rendeu-lhe $10. Agora jogam as companhias, da cotação mais alta para a mais baixa, pelo que a CPR, a $90, joga primeiro. Vai comprar quatro comboios.",
  ],
  rivalTask: ["Press Next to watch.", "Carregue em Seguinte para ver."],
  river: ["Lay track", "Coloque via"],
  riverWhy: [
    "CNR begins at its home, Prince Albert, and builds south to the town of Rosthern. The tile is free, but joining track across the river costs the treasury $40.",
    "A CNR começa na sua sede, Prince Albert, e constrói para sul, até à vila de Rosthern. A peça é grátis, mas unir a via por cima do rio custa $40 à tesouraria.",
  ],
  riverTask: [
    "Pick the lit hex, F8, and lay the tile.",
    "Escolha o hexágono realçado, F8, e coloque a peça.",
  ],
  secondTile: ["A second tile", "Uma segunda peça"],
  secondTileWhy: [
    "A second yellow tile costs $20. This one heads for Saskatoon through the rebellion's area, where the bank pays $20 for it. But the rebellion will clear it, unless it is green by then.",
    "Uma segunda peça amarela custa $20. Esta segue para Saskatoon pela zona da rebelião, onde o banco paga $20 por ela. Mas a rebelião vai arrancá-la, se até lá não for verde.",
  ],
  secondTileTask: ["Lay the tile on E7.", "Coloque a peça em E7."],
  train: ["Buy a train", "Compre um comboio"],
  trainWhy: [
    "Trains are bought last in a turn, so CNR earned nothing, and its price fell from $76 to $71. A corporation that has a route must own a train.",
    "Os comboios compram-se no fim do turno, por isso a CNR nada rendeu, e a cotação caiu de $76 para $71. Uma companhia que tenha percurso é obrigada a ter comboio.",
  ],
  trainTask: ["Buy a 2-train for $80.", "Compre um comboio 2 por $80."],
  secondTrain: ["And another", "E mais outro"],
  secondTrainWhy: [
    "A 2-train joins two stops, and each train needs track of its own. They are cheap because they do not last: all rust when the first 4-train is bought.",
    "Um comboio 2 liga duas paragens, e cada comboio precisa de via só sua. São baratos porque duram pouco: enferrujam todos quando se compra o primeiro comboio 4.",
  ],
  secondTrainTask: ["Buy the last 2-train.", "Compre o último comboio 2."],
  phase: ["Start a new phase", "Inicie uma nova fase"],
  phaseWhy: [
    "The first 3-train starts phase 3. It brings green tiles, lets corporations buy privates, and puts two operating rounds after each later stock round.",
    "O primeiro comboio 3 inicia a fase 3. Traz as peças verdes, deixa as companhias comprar privadas, e põe duas rondas de operações após cada ronda de bolsa seguinte.",
  ],
  phaseTask: ["Buy a 3-train for $180.", "Compre um comboio 3 por $180."],
  enough: ["Know when to stop", "Saiba parar"],
  enoughWhy: [
    "The treasury has $380 left. It needs some for track and a station, and the rest towards a bigger train.",
    "Restam $380 na tesouraria. Uma parte é para via e uma estação, e o resto para um comboio maior.",
  ],
  enoughTask: ["Buy no more trains.", "Não compre mais comboios."],
  quiet: ["The second stock round", "A segunda ronda de bolsa"],
  quietWhy: [
    "From now on shares may be sold too, which lowers their price. Your $30 buy nothing, and CNR is about to earn.",
    "A partir de agora também se podem vender ações, o que lhes baixa a cotação. Os seus $30 não compram nada, e a CNR está prestes a render.",
  ],
  quietTask: ["Pass.", "Passe."],
  city: ["Reach Saskatoon", "Chegue a Saskatoon"],
  cityWhy: [
    "Cities are where the money is. Reaching this one means another river, for $40.",
    "É nas cidades que está o dinheiro. Chegar a esta obriga a passar outro rio, por $40.",
  ],
  cityTask: ["Lay the tile on G7.", "Coloque a peça em G7."],
  station: ["Place a station", "Coloque uma estação"],
  stationWhy: [
    "Every route must touch one of your stations, so a second one will open new routes. A city full of your stations also stops rivals from running through.",
    "Cada percurso tem de passar por uma estação sua, pelo que a segunda abrirá novos percursos. Uma cidade cheia com estações suas também impede os rivais de a atravessar.",
  ],
  stationTask: [
    "Pick Saskatoon, and place the station for $40.",
    "Escolha Saskatoon e coloque a estação por $40.",
  ],
  run: ["Run your trains", "Faça circular os comboios"],
  runWhy: [
    "A route earns the sum of its stops. The best run is already drawn on the map, with a colour for each train.",
    "Um percurso rende a soma das suas paragens. O melhor já está desenhado no mapa, com uma cor para cada comboio.",
  ],
  runTask: ["Run for $90.", "Circule por $90."],
  dividend: ["Pay out, or withhold?", "Distribuir ou reter?"],
  dividendWhy: [
    "Withholding puts all $90 in the treasury, and lowers the price. Paying out gives you $45 for your half, and raises it.",
    "Reter põe os $90 na tesouraria e baixa a cotação. Distribuir dá-lhe $45 pela sua metade e fá-la subir.",
  ],
  dividendTask: ["Pay out.", "Distribua."],
  end: ["You run a railway", "Já dirige uma companhia"],
  endWhy: [
    "You have $85, CNR has $300, and its price is back at $76. The rest of the game repeats these rounds, with bigger trains and higher stakes.",
    "Tem $85, a CNR tem $300, e a cotação voltou aos $76. O resto do jogo repete estas rondas, com comboios maiores e mais em jogo.",
  ],
  endTask: ["Play on, now in all four seats.", "Continue, agora nos quatro lugares."],
});
